asyncapi: 3.1.0
info:
  title: Booking
  version: 1.0.0
  description: Takes orders for transport from the site and the API. Every shipment starts here.
  x-contract:
    owner: booking
    domain: Sales
    systemOfRecord: The bookings database
    publishedWhen: After the change is committed, through an outbox, usually within a second.
    identity: {fields: [eventId], scope: Unique across all of Booking's events.}
    subject: {field: shipmentId, scope: Unique across the company and never reused.}
    compatibility: forward
    unknownVersions: Set aside a major version that you do not know, and alert your team.
    replay:
      versions: ">=1.0.0"
      sideEffects: Rebuild your own state. Do not send emails or vans again.
defaultContentType: application/json

servers:
  production:
    host: kafka.example.com:9093
    protocol: kafka-secure
    description: The company's Kafka cluster. Integration issues credentials.
    security:
      - type: scramSha512
        description: One account for each service.

channels:
  shipments:
    address: booking.shipments.v2
    description: All that happens to a booking, keyed by shipment.
    bindings:
      kafka:
        partitions: 12
        topicConfiguration: {cleanup.policy: [delete], retention.ms: 604800000}
    x-contract:
      ordering: {key: shipmentId, note: A cancellation never overtakes its booking.}
      retention: {kind: transactional}
    messages:
      ShipmentBooked: {$ref: '#/components/messages/ShipmentBooked'}
      ShipmentCancelled: {$ref: '#/components/messages/ShipmentCancelled'}
      PickupRescheduled: {$ref: '#/components/messages/PickupRescheduled'}
  shipmentsV1:
    address: booking.shipments.v1
    description: Bookings in their first shape, until the last subscriber has moved.
    x-contract:
      ordering: {key: shipmentId}
      retention: {period: 7 days, cleanup: delete, kind: transactional}
    messages:
      ShipmentBookedV1: {$ref: '#/components/messages/ShipmentBookedV1'}
  trackingRequests:
    address: booking.tracking-requests.v1
    description: Apart from the other topics, so that few services can read email addresses.
    x-contract:
      retention: {period: 72h, cleanup: delete, kind: transactional}
    messages:
      TrackingRequestConfirmed: {$ref: '#/components/messages/TrackingRequestConfirmed'}

operations:
  publishShipments:
    action: send
    channel: {$ref: '#/channels/shipments'}
  publishShipmentsV1:
    action: send
    channel: {$ref: '#/channels/shipmentsV1'}
  publishTrackingRequests:
    action: send
    channel: {$ref: '#/channels/trackingRequests'}

components:
  messageTraits:
    standard:
      headers: {$ref: ../shared/headers.schema.json}
      correlationId:
        location: $message.header#/traceparent
        description: Follows one request through every service.

  messages:
    ShipmentBooked:
      name: ShipmentBooked
      title: Shipment booked
      summary: A customer booked one or more parcels for transport.
      tags: [{name: shipment}]
      traits: [{$ref: '#/components/messageTraits/standard'}]
      x-contract:
        version: 2.0.0
        meaning: The customer accepted the price and we accepted the job. Nothing has been collected or paid for yet.
        eventTime: bookedAt
      payload: {$ref: schemas/shipment-booked.v2.schema.json}

    ShipmentBookedV1:
      name: ShipmentBooked
      title: Shipment booked
      summary: A customer booked one or more parcels for transport.
      tags: [{name: shipment}]
      traits: [{$ref: '#/components/messageTraits/standard'}]
      x-contract:
        version: 1.3.0
        meaning: The customer accepted the price and we accepted the job. Nothing has been collected or paid for yet.
        eventTime: bookedAt
        deprecation:
          since: 2026-10-01
          sunset: 2027-09-30
          replacedBy: booking/shipment-booked
          note: Version 1 cannot describe a locker, so it gives the locker's street address. Move to version 2.
      payload: {$ref: schemas/shipment-booked.v1.schema.json}
      examples:
        - name: Standard delivery
          headers: {x-api-version: 1.3.0}
          payload:
            eventId: 7d1f0c52-93be-4a0e-8c55-0b6f2a41d9e7
            shipmentId: LF-204817
            accountId: AC-5521
            bookedAt: '2026-12-14T09:12:44Z'
            service: standard
            deliveryAddress: {street: 14 Alder Row, postcode: LS6 2QT, city: Leeds, country: GB}
            parcels: [{parcelId: LF-204817-01, weightKg: 4.2}]
            price: {minorUnits: 2450, currency: EUR}

    ShipmentCancelled:
      name: ShipmentCancelled
      title: Shipment cancelled
      summary: A booking was called off before pickup.
      tags: [{name: shipment}]
      traits: [{$ref: '#/components/messageTraits/standard'}]
      x-contract:
        version: 1.1.0
        meaning: No parcel of this shipment will be collected. A cancellation is final; booking again makes a new shipment.
        eventTime: cancelledAt
      payload:
        type: object
        additionalProperties: true
        required: [eventId, shipmentId, cancelledAt, reason]
        properties:
          eventId: {type: string, format: uuid, description: Names this occurrence. A repeat carries the same one.}
          shipmentId: {type: string, pattern: '^LF-[0-9]{6}$', description: The shipment that was called off.}
          cancelledAt: {type: string, format: date-time, description: When the cancellation was accepted.}
          reason:
            type: string
            description: Why the shipment will not travel.
            enum: [customer-request, prohibited-goods, not-ready]
            x-contract:
              values:
                customer-request: The customer withdrew the booking.
                prohibited-goods: The declared contents are something that we may not carry.
                not-ready: A driver came twice and found nothing to collect.
          fee:
            $ref: ../shared/money.schema.json
      examples:
        - name: Withdrawn by the customer
          summary: No van had left, so there is no fee.
          headers: {x-api-version: 1.1.0}
          payload:
            eventId: 0b9a6e34-5c1d-4f7b-a2e8-6d3c1f90b745
            shipmentId: LF-204790
            cancelledAt: '2026-12-14T08:03:10Z'
            reason: customer-request

    TrackingRequestConfirmed:
      name: TrackingRequestConfirmed
      title: Tracking request confirmed
      summary: Someone confirmed that they want emails about one shipment.
      tags: [{name: email}]
      traits: [{$ref: '#/components/messageTraits/standard'}]
      x-contract:
        meaning: >-
          The holder of this address followed the confirmation link for this shipment.
          It is not consent to marketing, or to emails about any other shipment.
        eventTime: confirmedAt
        subject: {field: contactId, scope: Within one account. One contact may follow many shipments.}
      payload:
        type: object
        additionalProperties: false
        required: [eventId, contactId, shipmentId, email, confirmedAt]
        properties:
          eventId: {type: string, format: uuid, description: Names this occurrence. A repeat carries the same one.}
          contactId: {type: string, description: Our own id for the person. Log this in place of the address.}
          shipmentId: {type: string, pattern: '^LF-[0-9]{6}$', description: The shipment to send emails about.}
          email:
            type: string
            format: email
            description: The address that was confirmed.
            x-contract: {personalData: true}
          language: {type: string, default: en, description: The BCP 47 tag of the language to write in.}
          confirmedAt: {type: string, format: date-time, description: When the link was followed.}
      examples:
        - name: A recipient follows a shipment
          headers: {x-api-version: 1.0.0}
          payload:
            eventId: c4e2b7a1-08f3-4d69-b1c7-95a0e3d8f216
            contactId: CT-88104
            shipmentId: LF-204817
            email: goods-in@example.com
            language: en
            confirmedAt: '2026-12-14T09:31:02Z'

    PickupRescheduled:
      name: PickupRescheduled
      title: Pickup rescheduled
      summary: A customer moved the pickup to another day. Proposed, and not yet published.
      tags: [{name: shipment}]
      traits: [{$ref: '#/components/messageTraits/standard'}]
      x-contract:
        version: 0.2.0
        status: draft
        eventTime: rescheduledAt
      payload:
        type: object
        additionalProperties: true
        required: [eventId, shipmentId, rescheduledAt, pickupDate]
        properties:
          eventId: {type: string, format: uuid, description: Names this occurrence. A repeat carries the same one.}
          shipmentId: {type: string, pattern: '^LF-[0-9]{6}$', description: The shipment whose pickup moved.}
          rescheduledAt: {type: string, format: date-time, description: When the customer made the change.}
          pickupDate: {type: string, format: date, description: The new day of the pickup.}
          slot: {type: string}
