asyncapi: 3.1.0
info:
  title: Customer Care
  version: 1.2.0
  description: The Salesforce org in which agents handle claims for lost and damaged parcels.
  x-contract:
    owner: crm
    domain: Customers
    systemOfRecord: The Claim object in Salesforce

servers:
  salesforce:
    host: pubsub.crm.example.com:7443
    protocol: grpc
    description: The org's Pub/Sub API. Each event names its Avro schema by an id, which GetSchema resolves.
    security:
      - type: oauth2
        description: Pass the token, the instance URL and the org id as gRPC metadata.
        flows:
          clientCredentials:
            tokenUrl: https://crm.example.com/services/oauth2/token
            availableScopes: {api: Subscribe to platform events}
        scopes: [api]

channels:
  claims:
    address: /event/Claim_Decision__e
    description: A high-volume platform event.
    x-contract:
      retention: {period: 72h, cleanup: delete, kind: transactional}
    messages:
      ClaimDecision: {$ref: '#/components/messages/ClaimDecision'}

operations:
  publishClaimDecisions:
    action: send
    channel: {$ref: '#/channels/claims'}

components:
  messages:
    ClaimDecision:
      name: Claim_Decision__e
      title: Claim decision
      summary: An agent approved or rejected a claim.
      contentType: application/avro
      tags: [{name: claims}, {name: salesforce}]
      x-contract:
        meaning: The decision is saved and the customer may be told. No money has moved yet.
        publishedWhen: After the claim's transaction commits, so a decision that is rolled back is never published.
        identity: {fields: [Decision_Id__c], scope: Unique in the production org. A replay id marks a position and is not an identity.}
        subject: {field: Claim_Number__c, scope: A claim that is appealed gets a second decision.}
        eventTime: CreatedDate
        compatibility: forward
        unknownVersions: When the schema id changes, fetch the new schema and carry on.
        replay:
          versions: ">=1.0.0"
          sideEffects: Resume from your last replay id. Never pay out twice for one decision.
      payload:
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        schema: {$ref: claim-decision.avsc}
      examples:
        - name: Damage approved
          payload:
            CreatedDate: 1797591900000
            CreatedById: 005000000000AAAAAA
            Decision_Id__c: 2f6d8b90-4e1a-47c3-95d2-b8a07c3e61f4
            Claim_Number__c: CL-03318
            Shipment_Number__c: LF-204817
            Outcome__c: Approved
            Payout__c: 36.5
            Currency__c: EUR
