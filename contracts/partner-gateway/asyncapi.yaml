asyncapi: 3.1.0
info:
  title: Partner Gateway
  version: 1.0.0
  description: Passes events on to web shops and marketplaces as CloudEvents, over webhooks.
  x-contract:
    owner: integration
    domain: Customers

servers:
  partner:
    host: '{partner}.example.com'
    protocol: https
    description: The endpoint that a partner has registered. The gateway calls it.
    variables:
      partner: {description: Each partner has its own host., default: shop}
    security:
      - type: X509
        description: The gateway presents a client certificate.

channels:
  webhook:
    address: /larkspur/events
    description: One POST for each event, as application/cloudevents+json.
    x-contract:
      publishedWhen: Within seconds of the internal event, and again until the partner answers 2xx.
      identity: {fields: [source, id], scope: The id is that of the internal event and survives every retry.}
      ordering: {note: None. A retry can arrive after a later event.}
      retention: {period: 72h, kind: transactional}
      compatibility: forward
      unknownVersions: Answer 204 to a type that you do not know, or it will be retried.
      replay:
        versions: ">=1.0.0"
        sideEffects: A partner can ask for the last 72 hours again. The ids stay the same.
      envelope: {format: cloudevents, mode: structured, specversion: '1.0'}
    messages:
      ClaimDecided: {$ref: '#/components/messages/ClaimDecided'}
      MilestoneReached: {$ref: '#/components/messages/MilestoneReached'}
  claims:
    address: /event/Claim_Decision__e
    messages:
      ClaimDecision: {$ref: '../customer-care/asyncapi.yaml#/components/messages/ClaimDecision'}
  scans:
    address: depot.scans.v2
    messages:
      ParcelScanned: {$ref: '../depot/asyncapi.yaml#/components/messages/ParcelScanned'}
  customs:
    address: depot.customs.v1
    messages:
      CustomsCleared: {$ref: '../depot/asyncapi.yaml#/components/messages/CustomsCleared'}
      CustomsHoldPlaced: {$ref: '../depot/asyncapi.yaml#/components/messages/CustomsHoldPlaced'}
  deliveries:
    address: fleet.deliveries.v1
    messages:
      ParcelDelivered: {$ref: '../fleet/asyncapi.yaml#/components/messages/ParcelDelivered'}

operations:
  callPartners:
    action: send
    channel: {$ref: '#/channels/webhook'}
  bridgeClaims:
    action: receive
    channel: {$ref: '#/channels/claims'}
    x-contract:
      purpose: Turns each decision into ClaimDecided for the partner that booked the shipment.
      versions: ^1.0
      uses: [Decision_Id__c, Claim_Number__c, Shipment_Number__c, Outcome__c, Payout__c, Currency__c, CreatedDate]
      deduplication: None. The decision's id becomes the CloudEvent's id, so partners can drop repeats.
      replay: Stores the replay id once the webhook is queued.
  bridgeScans:
    action: receive
    channel: {$ref: '#/channels/scans'}
    x-contract:
      purpose: Reports each inbound scan as the milestone at-depot.
      versions: ^2.1
      uses: [scanId, parcelId, scannedAt, checkpoint, location.depot]
      consumerGroup: partner-gateway
  bridgeCustoms:
    action: receive
    channel: {$ref: '#/channels/customs'}
    x-contract:
      purpose: Reports holds and releases as milestones.
      uses: [decisionId, parcelId, decidedAt]
      consumerGroup: partner-gateway
  bridgeDeliveries:
    action: receive
    channel: {$ref: '#/channels/deliveries'}
    x-contract:
      purpose: Reports the milestone delivered, without the proof.
      uses: [attempt_id, parcel_id, delivered_at]
      consumerGroup: partner-gateway

components:
  messages:
    ClaimDecided:
      name: ClaimDecided
      title: Claim decided
      summary: A claim on one of the partner's shipments was approved or rejected.
      contentType: application/json
      tags: [{name: claims}, {name: partners}]
      x-contract:
        meaning: Customer Care has decided the claim. An approved payout follows as a credit note.
        systemOfRecord: The Claim object in Salesforce
        subject: {field: claimNumber}
        eventTime: decidedAt
        envelope:
          type: com.example.larkspur.claim.decided.v1
          source: https://larkspur.example.com/customer-care
          dataschema: https://larkspur.example.com/schemas/claim-decided/1.0.0
          idFrom: decisionId
      payload:
        type: object
        additionalProperties: true
        required: [decisionId, claimNumber, shipmentId, decidedAt, outcome]
        properties:
          decisionId: {type: string, format: uuid, description: Names this decision. It is also the envelope's id.}
          claimNumber: {type: string, description: The claim number to quote to Customer Care.}
          shipmentId: {type: string, pattern: '^LF-[0-9]{6}$', description: The tracking number of the shipment.}
          decidedAt: {type: string, format: date-time, description: When the decision was saved.}
          outcome:
            type: string
            description: What was decided.
            enum: [approved, rejected]
            x-contract:
              values:
                approved: We owe the payout, which may be less than was claimed.
                rejected: We owe nothing. You have 30 days to appeal.
          payout: {$ref: ../shared/money.schema.json}
      examples:
        - name: Damage approved
          payload:
            decisionId: 2f6d8b90-4e1a-47c3-95d2-b8a07c3e61f4
            claimNumber: CL-03318
            shipmentId: LF-204817
            decidedAt: '2026-12-18T11:05:00Z'
            outcome: approved
            payout: {minorUnits: 3650, currency: EUR}

    MilestoneReached:
      name: MilestoneReached
      title: Milestone reached
      summary: One of the partner's parcels reached a point worth showing to a shopper.
      contentType: application/json
      tags: [{name: tracking}, {name: partners}]
      x-contract:
        version: 1.1.0
        meaning: The parcel reached this milestone at this time. It may have moved on since.
        subject: {field: parcelId}
        eventTime: reachedAt
        envelope:
          type: com.example.larkspur.parcel.milestone-reached.v1
          source: https://larkspur.example.com/tracking
          dataschema: https://larkspur.example.com/schemas/milestone-reached/1.1.0
          idFrom: milestoneId
      payload:
        type: object
        additionalProperties: true
        required: [milestoneId, parcelId, reachedAt, milestone]
        properties:
          milestoneId: {type: string, description: The id of the scan or decision or attempt behind it.}
          parcelId: {type: string, description: The barcode of the parcel.}
          reachedAt: {type: string, format: date-time, description: When it happened.}
          milestone:
            type: string
            description: What happened. More values may be added.
            x-contract:
              values:
                at-depot: Arrived at one of our depots.
                held: Stopped by customs.
                cleared: Released by customs.
                delivered: Handed over, or left in a locker or a safe place.
          depot: {type: string, description: The depot's UN/LOCODE. Only with at-depot.}
      examples:
        - name: Arrived in Rotterdam
          payload:
            milestoneId: RTM-H17-000418266
            parcelId: LF-204817-01
            reachedAt: '2026-12-14T18:42:07Z'
            milestone: at-depot
            depot: NLRTM
