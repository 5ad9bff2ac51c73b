asyncapi: 3.0.0
info:
  title: Fleet
  version: 1.0.0
  description: Plans the vans' rounds and reports what happens at the door.
  x-contract:
    owner: fleet
    domain: Operations
    systemOfRecord: The dispatch database
    compatibility: full-transitive
    unknownVersions: Ignore fields that you do not know. Field numbers are never reused.
defaultContentType: application/x-protobuf

servers:
  production:
    host: kafka.example.com:9093
    protocol: kafka-secure
    description: The company's Kafka cluster. Integration issues credentials.
    security:
      - type: scramSha512
        description: One account for each service.

channels:
  deliveries:
    address: fleet.deliveries.v1
    description: The outcome of every attempt to deliver a parcel.
    x-contract:
      publishedWhen: When the driver's app has synced the stop. Without a signal that can be the end of the round.
      identity: {fields: [attempt_id], scope: Made by the driver's app and unique across vans.}
      subject: {field: parcel_id}
      ordering: {key: parcel_id}
      retention: {period: 7 days, cleanup: delete, kind: transactional}
      replay:
        versions: ">=1.0.0"
        sideEffects: Do not email recipients or charge customers again.
    messages:
      ParcelDelivered: {$ref: '#/components/messages/ParcelDelivered'}
      DeliveryFailed: {$ref: '#/components/messages/DeliveryFailed'}
  vehicles:
    address: fleet.vehicles.v1
    description: The latest state of every van. Read it from the start to get the whole fleet.
    bindings:
      kafka:
        partitions: 3
        replicas: 3
        topicConfiguration:
          cleanup.policy: [compact]
          delete.retention.ms: 604800000
    x-contract:
      ordering: {key: vehicle_id, note: A later record replaces an earlier one.}
      retention: {period: forever, kind: state}
    messages:
      VehicleStateChanged: {$ref: '#/components/messages/VehicleStateChanged'}
  scans:
    address: depot.scans.v2
    messages:
      ParcelScanned: {$ref: '../depot/asyncapi.yaml#/components/messages/ParcelScanned'}

operations:
  publishDeliveries:
    action: send
    channel: {$ref: '#/channels/deliveries'}
  publishVehicles:
    action: send
    channel: {$ref: '#/channels/vehicles'}
  loadVans:
    action: receive
    channel: {$ref: '#/channels/scans'}
    x-contract:
      purpose: Adds a parcel to the round of the van at that dock.
      versions: ^2.0
      uses: [parcelId, checkpoint, location.dock, depotNumber]
      deduplication: A parcel is on a round at most once.
      expiry: Ignores a scan from before today's rounds were planned.
      consumerGroup: fleet-rounds

components:
  messages:
    ParcelDelivered:
      name: ParcelDelivered
      title: Parcel delivered
      summary: A driver handed a parcel over, or left it where the recipient asked.
      tags: [{name: tracking}]
      x-contract:
        version: 1.4.0
        meaning: The parcel has left our care and we hold proof of it. It does not mean that someone signed.
        eventTime: delivered_at
      payload:
        schemaFormat: application/vnd.google.protobuf;version=3
        schema: {$ref: proto/parcel_delivered.proto}

    DeliveryFailed:
      name: DeliveryFailed
      title: Delivery failed
      summary: A driver could not deliver a parcel and kept it.
      tags: [{name: tracking}]
      x-contract:
        version: 1.1.0
        meaning: The driver reached the stop and the parcel is still in the van. A stop that was skipped is not an attempt.
        eventTime: attempted_at
      payload:
        schemaFormat: application/vnd.google.protobuf;version=3
        schema: {$ref: proto/delivery_failed.proto}
      examples:
        - name: Shop closed
          payload:
            attempt_id: 41c7e9d2-6b05-4a38-8f1e-d20a97c5b364
            parcel_id: LF-204817-01
            attempted_at: '2026-12-15T17:48:20Z'
            reason: NOBODY_THERE
            attempts_left: 2

    VehicleStateChanged:
      name: VehicleStateChanged
      title: Vehicle state changed
      summary: The whole current state of one van.
      bindings:
        kafka:
          key: {type: string, description: The vehicle_id.}
      x-contract:
        meaning: This is all that dispatch knows about the van now. A record with no value means that the van was sold.
        publishedWhen: After dispatch commits any change to the van.
        identity: {fields: [vehicle_id, revision]}
        subject: {field: vehicle_id}
        eventTime: changed_at
        replay:
          versions: ">=1.0.0"
          sideEffects: None. A replay gives each van's latest state, and not its history.
      payload:
        schemaFormat: application/vnd.google.protobuf;version=3
        schema: {$ref: proto/vehicle_state.proto}
      examples:
        - name: Out on a round
          payload:
            vehicle_id: VAN-0412
            revision: 1873
            changed_at: '2026-12-16T07:05:00Z'
            availability: ON_ROUND
            home_depot: GBLDS
            payload_kg: 1100
