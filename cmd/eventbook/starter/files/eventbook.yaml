# Every setting is optional.
title: Our events

# Name a team once here, and write `owner: checkout` in its contracts.
# teams:
#   checkout:
#     name: Checkout
#     email: checkout@example.com
#     chat: https://chat.example.com/channels/checkout

# How long a subscriber may be down. A channel must keep events for longer.
# recoveryTime: 48h

# Make a rule stricter, or turn it off.
# rules:
#   no-example: warning
