asyncapi: 2.6.0
info:
  title: Billing
  version: 3.2.0
  description: Charges for delivered parcels and credits approved claims.
  x-contract:
    owner: finance
    domain: Finance
    systemOfRecord: The sales ledger
    publishedWhen: After the document is posted to the ledger, in the nightly run at 02:00 UTC.
    subject: {field: accountId}
    eventTime: issuedAt
    ordering: {key: accountId}
    retention: {period: 10 years, cleanup: delete, kind: audit}
    compatibility: full-transitive
    replay:
      versions: ">=3.0.0"
      sideEffects: Safe for reports. Never collect or pay out again.
defaultContentType: application/json

servers:
  production:
    url: kafka.example.com:9093
    protocol: kafka-secure
    description: The company's Kafka cluster. Integration issues credentials.
    security:
      - serviceAccount: []

# In AsyncAPI 2, subscribe is what others can subscribe to: Billing sends it.
channels:
  billing.documents.v3:
    description: Every invoice and credit note, keyed by account.
    subscribe:
      operationId: publishDocuments
      message:
        oneOf:
          - $ref: '#/components/messages/InvoiceIssued'
          - $ref: '#/components/messages/CreditNoteIssued'
  booking.shipments.v1:
    publish:
      operationId: openCharge
      x-contract:
        purpose: Opens a charge at the quoted price.
        versions: ^1.2
        uses: [shipmentId, accountId, price, 'parcels[].weightKg']
        deduplication: One charge for each shipment.
        consumerGroup: billing-charges
      message: {$ref: '../booking/asyncapi.yaml#/components/messages/ShipmentBookedV1'}
  depot.weights.v1:
    publish:
      operationId: addSurcharge
      x-contract:
        purpose: Adds a surcharge when a parcel is heavier than declared. Moves to ParcelMeasured with the April tariff.
        versions: ^1.0
        uses: [parcelId, weightKg]
        deduplication: Keeps the latest weight of each parcel.
        consumerGroup: billing-charges
      message:
        name: ParcelWeighed
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        payload: {$ref: ../depot/schemas/parcel-weighed.avsc}
  fleet.deliveries.v1:
    publish:
      operationId: closeCharge
      x-contract:
        purpose: Makes a shipment billable once its last parcel is delivered.
        uses: [parcel_id, delivered_at]
        deduplication: A parcel is marked delivered once.
        replay: A charge that has been invoiced is never opened again.
        consumerGroup: billing-charges
      message:
        name: ParcelDelivered
        schemaFormat: application/vnd.google.protobuf;version=3
        payload: {$ref: ../fleet/proto/parcel_delivered.proto}
  /event/Claim_Decision__e:
    publish:
      operationId: creditClaim
      x-contract:
        purpose: Issues a credit note for an approved claim.
        uses: [Decision_Id__c, Claim_Number__c, Shipment_Number__c, Outcome__c, Payout__c, Currency__c]
        deduplication: One credit note for each Decision_Id__c.
        exits: [credited, rejected, unknown shipment]
      message:
        name: Claim_Decision__e
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        payload: {$ref: ../customer-care/claim-decision.avsc}

components:
  securitySchemes:
    serviceAccount:
      type: scramSha512
      description: One account for each service.

  messages:
    InvoiceIssued:
      name: InvoiceIssued
      title: Invoice issued
      summary: An account was invoiced for its delivered shipments.
      tags: [{name: pricing}]
      x-contract:
        meaning: The account owes this total. An invoice is never changed; a mistake is put right by a credit note.
        identity: {fields: [invoiceNumber], scope: One series without gaps for the whole company.}
      payload:
        type: object
        additionalProperties: true
        required: [invoiceNumber, accountId, issuedAt, dueDate, lines, total]
        properties:
          invoiceNumber: {type: string, description: The number printed on the invoice.}
          accountId: {type: string, description: The account that pays.}
          issuedAt: {type: string, format: date-time, description: When the invoice was posted.}
          dueDate: {type: string, format: date, description: The last day to pay.}
          lines:
            type: array
            description: What is charged. The lines add up to the total.
            minItems: 1
            items:
              type: object
              additionalProperties: true
              required: [shipmentId, charge, amount]
              properties:
                shipmentId: {type: string, description: The shipment that the line is for.}
                charge:
                  type: string
                  description: What the line is for.
                  enum: [transport, overweight, vat]
                  x-contract:
                    values:
                      transport: The price quoted at booking.
                      overweight: The surcharge for weighing more than was declared.
                      vat: Tax on the shipment's other lines. Exports have none.
                amount: {$ref: ../shared/money.schema.json}
          total: {$ref: ../shared/money.schema.json}

    CreditNoteIssued:
      name: CreditNoteIssued
      title: Credit note issued
      summary: An account was credited for a claim or a wrong invoice.
      tags: [{name: claims}]
      x-contract:
        meaning: We owe the account this amount, and will set it against its next invoice.
        identity: {fields: [creditNoteNumber], scope: One series without gaps for the whole company.}
      payload:
        type: object
        additionalProperties: true
        required: [creditNoteNumber, accountId, issuedAt, amount]
        properties:
          creditNoteNumber: {type: string, description: The number printed on the credit note.}
          accountId: {type: string, description: The account that is credited.}
          issuedAt: {type: string, format: date-time, description: When the credit note was posted.}
          claimNumber: {type: string, description: The claim that it settles. Absent for a correction.}
          invoiceNumber: {type: string, description: The invoice that it corrects. Absent for a claim.}
          amount: {$ref: ../shared/money.schema.json}
      examples:
        - name: For a damaged parcel
          payload:
            creditNoteNumber: CN-2026-00871
            accountId: AC-5521
            issuedAt: '2026-12-19T02:00:41Z'
            claimNumber: CL-03318
            amount: {minorUnits: 3650, currency: EUR}
