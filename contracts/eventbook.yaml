title: Larkspur Freight
description: >-
  The events of a carrier that moves parcels between the Netherlands and Britain,
  from booking to invoice. The company is invented; this is Eventbook's sample.

# A subscriber may be down for a weekend, so every channel keeps events for longer.
recoveryTime: 60h

# What holds for every event that does not say otherwise.
defaults:
  delivery: at-least-once

# A review warns where a new event breaks these.
conventions:
  event: PascalCase
  channel: '[a-z-]+\.[a-z-]+\.v\d+'
  guideline: https://wiki.example.com/events/naming

# Lockers has a schema, and no AsyncAPI document that could say this.
services:
  lockers:
    title: Lockers
    description: The parcel lockers in stations and supermarkets.

teams:
  booking:
    name: Booking
    email: booking@example.com
    url: https://wiki.example.com/teams/booking
    chat: https://chat.example.com/channels/booking
    description: Runs the booking site and API, and the emails that follow a booking.
  depot:
    name: Depot Systems
    email: depot-systems@example.com
    mention: '@larkspur/depot'
    url: https://wiki.example.com/teams/depot-systems
    chat: https://chat.example.com/channels/depot-systems
    description: Runs the scanners, sorters and customs desks of the four depots.
  fleet:
    name: Fleet
    email: fleet@example.com
    url: https://wiki.example.com/teams/fleet
    chat: https://chat.example.com/channels/fleet
    description: Builds the driver app and looks after the units in the vans.
  finance:
    name: Finance Systems
    email: finance-systems@example.com
    mention: '@larkspur/finance'
    url: https://wiki.example.com/teams/finance-systems
    chat: https://chat.example.com/channels/finance-systems
    description: Prices shipments, and issues invoices and credit notes.
  crm:
    name: CRM
    email: crm@example.com
    url: https://wiki.example.com/teams/crm
    chat: https://chat.example.com/channels/crm
    description: Administers the Salesforce org in which Customer Care handles claims.
  integration:
    name: Integration
    email: integration@example.com
    url: https://wiki.example.com/teams/integration
    chat: https://chat.example.com/channels/integration
    description: Runs the brokers, and everything that partners connect to.
