asyncapi: 3.1.0
info:
  title: Depot
  version: 1.0.0
  description: Scans, measures and sorts parcels in four depots, and takes them through customs.
  x-contract:
    owner: depot
    domain: Operations
    systemOfRecord: The sorting system of the depot that holds the parcel
    subject: {field: parcelId, scope: Unique across the company and never reused.}
    compatibility: full
    unknownVersions: Fetch the writer's schema from the registry by the id in the record.
    replay:
      versions: ">=1.0.0"
      sideEffects: Safe for rebuilding a parcel's trail. Do not notify anyone again.
defaultContentType: application/avro

servers:
  production:
    host: kafka.example.com:9093
    protocol: kafka-secure
    description: The company's Kafka cluster. Integration issues credentials.
    security:
      - type: scramSha512
        description: One account for each service.
    bindings:
      kafka:
        schemaRegistryUrl: https://schemas.example.com

channels:
  scans:
    address: depot.scans.v2
    description: About 900,000 scans on a working day, most of them between 18:00 and 23:00.
    bindings:
      kafka:
        partitions: 24
        topicConfiguration: {cleanup.policy: [delete], retention.ms: 604800000}
    x-contract:
      ordering: {key: parcelId, note: In order of arrival. Sort by scannedAt for the order of events.}
      retention: {kind: transactional}
    messages:
      ParcelScanned: {$ref: '#/components/messages/ParcelScanned'}
  measurements:
    address: depot.measurements.v1
    x-contract:
      ordering: {key: parcelId}
      retention: {period: 7 days, cleanup: delete, kind: transactional}
    messages:
      ParcelMeasured: {$ref: '#/components/messages/ParcelMeasured'}
  weights:
    address: depot.weights.v1
    x-contract:
      ordering: {key: parcelId}
      retention: {period: 7 days, cleanup: delete, kind: transactional}
    messages:
      ParcelWeighed: {$ref: '#/components/messages/ParcelWeighed'}
  customs:
    address: depot.customs.v1
    description: Decisions of the customs authorities, kept as evidence.
    x-contract:
      systemOfRecord: The customs authority of the importing country
      publishedWhen: When the authority's answer has been stored. We ask for answers every two minutes.
      identity: {fields: [decisionId], scope: Given by the authority and prefixed with its country.}
      eventTime: decidedAt
      ordering: {key: parcelId, note: A release always follows its hold.}
      retention: {period: 7 years, cleanup: delete, kind: audit}
    messages:
      CustomsCleared: {$ref: '#/components/messages/CustomsCleared'}
      CustomsHoldPlaced: {$ref: '#/components/messages/CustomsHoldPlaced'}
  shipments:
    address: booking.shipments.v2
    messages:
      ShipmentBooked: {$ref: '../booking/asyncapi.yaml#/components/messages/ShipmentBooked'}
      ShipmentCancelled: {$ref: '../booking/asyncapi.yaml#/components/messages/ShipmentCancelled'}

operations:
  publishScans:
    action: send
    channel: {$ref: '#/channels/scans'}
  publishMeasurements:
    action: send
    channel: {$ref: '#/channels/measurements'}
  publishWeights:
    action: send
    channel: {$ref: '#/channels/weights'}
  publishCustomsDecisions:
    action: send
    channel: {$ref: '#/channels/customs'}
  expectParcels:
    action: receive
    channel: {$ref: '#/channels/shipments'}
    messages: [{$ref: '#/channels/shipments/messages/ShipmentBooked'}]
    x-contract:
      purpose: Tells the sorters which chute each barcode goes to.
      versions: ^2.0
      uses: [service, destination.address.postcode, destination.lockerId, 'parcels[].parcelId']
      deduplication: Overwrites the sorting plan of each parcel, so a repeat changes nothing.
      consumerGroup: depot-sort-plan
  returnParcels:
    action: receive
    channel: {$ref: '#/channels/shipments'}
    messages: [{$ref: '#/channels/shipments/messages/ShipmentCancelled'}]
    x-contract:
      purpose: Sends a parcel back if it turns up after all.
      uses: [shipmentId]
      consumerGroup: depot-sort-plan

components:
  messages:
    ParcelScanned:
      name: ParcelScanned
      title: Parcel scanned
      summary: A parcel's barcode was read at a depot.
      tags: [{name: tracking}]
      x-contract:
        version: 2.1.0
        meaning: The parcel was physically at this checkpoint at this time. It says nothing about its condition.
        publishedWhen: After the depot has stored the scan. A handheld that is out of range uploads up to an hour late.
        identity: {fields: [scanId], scope: Made by the scanner and unique across depots.}
        eventTime: scannedAt
      payload:
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        schema: {$ref: schemas/parcel-scanned.avsc}

    ParcelMeasured:
      name: ParcelMeasured
      title: Parcel measured
      summary: A calibrated gate recorded a parcel's weight and size.
      tags: [{name: pricing}]
      x-contract:
        meaning: These figures come from a certified instrument and may be charged for. The latest measurement counts.
        publishedWhen: As the parcel leaves the gate, unless the gate rejected its own reading.
        identity: {fields: [measurementId]}
        eventTime: measuredAt
      payload:
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        schema: {$ref: schemas/parcel-measured.avsc}
      examples:
        - name: Heavier than declared
          payload:
            measurementId: RTM-G2-5510382
            parcelId: LF-204817-01
            measuredAt: 1797273790000
            grams: 5100
            size: {lengthMm: 400, widthMm: 300, heightMm: 200}
            chargeableGrams: 5100

    ParcelWeighed:
      name: ParcelWeighed
      title: Parcel weighed
      summary: A belt scale recorded a parcel's weight.
      tags: [{name: pricing}]
      x-contract:
        version: 1.2.0
        status: deprecated
        deprecation:
          since: 2026-11-02
          sunset: 2027-06-30
          replacedBy: depot/parcel-measured
          note: The belt scales are being taken out. The gates that replace them also measure size.
        meaning: The parcel weighed this much on the belt, rounded up to the next 100 grams.
        publishedWhen: As the parcel leaves the scale.
        identity: {fields: [weighingId]}
        eventTime: weighedAt
      payload:
        schemaFormat: application/vnd.apache.avro;version=1.9.0
        schema: {$ref: schemas/parcel-weighed.avsc}
      examples:
        - name: On the Rotterdam belt
          payload: {weighingId: RTM-S1-9920417, parcelId: LF-204817-01, weighedAt: 1797273781000, weightKg: 5.1}

    CustomsCleared:
      name: CustomsCleared
      title: Customs cleared
      summary: Customs released a parcel for delivery.
      tags: [{name: customs}, {name: tracking}]
      contentType: application/json
      x-contract:
        meaning: The parcel may enter the country. Any duty has been paid or guaranteed.
      payload:
        type: object
        additionalProperties: true
        required: [decisionId, parcelId, decidedAt, duty]
        properties:
          decisionId: {type: string, description: The authority's reference for this decision.}
          parcelId: {type: string, description: The barcode of the parcel.}
          decidedAt: {type: string, format: date-time, description: The time on the authority's answer.}
          duty: {$ref: ../shared/money.schema.json}
      examples:
        - name: No duty to pay
          payload:
            decisionId: GB-26-7741902
            parcelId: LF-204817-01
            decidedAt: '2026-12-15T07:55:00Z'
            duty: {minorUnits: 0, currency: GBP}

    CustomsHoldPlaced:
      name: CustomsHoldPlaced
      title: Customs hold placed
      summary: Customs stopped a parcel at the border.
      tags: [{name: customs}, {name: tracking}]
      contentType: application/json
      x-contract:
        meaning: The parcel may not leave the depot until customs clears it. Other parcels of the shipment travel on.
      payload:
        type: object
        additionalProperties: true
        required: [decisionId, parcelId, decidedAt, reason]
        properties:
          decisionId: {type: string, description: The authority's reference for this decision.}
          parcelId: {type: string, description: The barcode of the parcel.}
          decidedAt: {type: string, format: date-time, description: The time on the authority's answer.}
          reason:
            type: string
            description: What has to happen before the parcel can go on.
            enum: [documents, inspection, duty-unpaid]
            x-contract:
              values:
                documents: The sender must supply a commercial invoice or a licence.
                inspection: An officer will open the parcel. Nobody needs to act.
                duty-unpaid: The recipient must pay duty first.
          respondBy: {type: string, format: date, description: The last day before the parcel is sent back. Absent for an inspection.}
      examples:
        - name: Invoice missing
          payload:
            decisionId: GB-26-7741903
            parcelId: LF-204817-02
            decidedAt: '2026-12-15T07:55:00Z'
            reason: documents
            respondBy: '2026-12-29'
