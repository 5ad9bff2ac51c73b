asyncapi: 3.1.0
info:
  title: Notifications
  version: 1.0.0
  description: Emails the people who asked to follow a shipment.
  x-contract:
    owner: booking
    domain: Customers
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
  bounces:
    address: notifications.bounces.v1
    x-contract:
      ordering: {key: contactId}
      retention: {period: 7 days, cleanup: delete, kind: transactional}
    messages:
      EmailBounced: {$ref: '#/components/messages/EmailBounced'}
  trackingRequests:
    address: booking.tracking-requests.v1
    messages:
      TrackingRequestConfirmed: {$ref: '../booking/asyncapi.yaml#/components/messages/TrackingRequestConfirmed'}
  deliveries:
    address: fleet.deliveries.v1
    messages:
      ParcelDelivered: {$ref: '../fleet/asyncapi.yaml#/components/messages/ParcelDelivered'}
      DeliveryFailed: {$ref: '../fleet/asyncapi.yaml#/components/messages/DeliveryFailed'}
  customs:
    address: depot.customs.v1
    messages:
      CustomsHoldPlaced:
        name: CustomsHoldPlaced
        payload:
          type: object
          required: [decisionId, parcelId, decidedAt, reason, respondBy]
          properties:
            decisionId: {type: string}
            parcelId: {type: string}
            decidedAt: {type: string, format: date-time}
            reason: {type: string, enum: [documents, inspection]}
            respondBy: {type: string, format: date}

operations:
  publishBounces:
    action: send
    channel: {$ref: '#/channels/bounces'}
  sendFirstEmail:
    action: receive
    channel: {$ref: '#/channels/trackingRequests'}
    x-contract:
      purpose: Sends the tracking link, if the contact has not unsubscribed since.
      versions: ^1.0
      uses: [eventId, contactId, shipmentId, email, language, confirmedAt]
      deduplication: One email job for each eventId and template, enforced by a unique key.
      expiry: No email when the request is more than 24 hours old, or the shipment has arrived.
      exits: [sent, unsubscribed, expired, invalid, waiting for the shipment]
      replay: Rebuilds the list of followers and sends nothing.
      consumerGroup: notifications-followers
  sendDeliveryEmail:
    action: receive
    channel: {$ref: '#/channels/deliveries'}
    x-contract:
      purpose: Tells followers how an attempt ended.
      versions: ^1.0
      uses: [attempt_id, parcel_id]
      deduplication: One email job for each attempt and follower.
      expiry: No email about an attempt that is more than 12 hours old.
      exits: [sent, no followers, unsubscribed, expired]
      replay: Sends nothing.
      consumerGroup: notifications-deliveries
  sendCustomsEmail:
    action: receive
    channel: {$ref: '#/channels/customs'}
    x-contract:
      purpose: Tells followers that a parcel is held, and what is needed.
      uses: [decisionId, parcelId, reason, respondBy]
      deduplication: One email job for each decision and follower.
      expiry: No email after respondBy.
      exits: [sent, no followers, unsubscribed, expired]
      replay: Sends nothing.
      consumerGroup: notifications-customs

components:
  messages:
    EmailBounced:
      name: EmailBounced
      title: Email bounced
      summary: A mail server would not take one of our emails.
      tags: [{name: email}]
      x-contract:
        meaning: This email did not arrive and we have stopped trying. Silence does not prove that other emails did.
        publishedWhen: After the mail provider's report is stored, which can be two days after sending.
        systemOfRecord: The mail provider's delivery log
        identity: {fields: [emailId], scope: An email bounces at most once.}
        subject: {field: contactId}
        eventTime: bouncedAt
        compatibility: forward
        replay:
          versions: ">=1.0.0"
          sideEffects: Do not block an address that has been confirmed again since bouncedAt.
      payload:
        type: object
        additionalProperties: false
        required: [emailId, contactId, bouncedAt, kind]
        properties:
          emailId: {type: string, description: The email job that bounced.}
          contactId: {type: string, description: Whom it was for. The address itself is left out on purpose.}
          bouncedAt: {type: string, format: date-time, description: When the provider gave up.}
          kind:
            type: string
            description: Whether another email could get through.
            enum: [permanent, temporary]
            x-contract:
              values:
                permanent: The mailbox does not exist. We will not write to it again.
                temporary: The mailbox was full or its server was down.
      examples:
        - name: No such mailbox
          payload: {emailId: EM-6630912, contactId: CT-87950, bouncedAt: '2026-12-14T10:02:51Z', kind: permanent}
