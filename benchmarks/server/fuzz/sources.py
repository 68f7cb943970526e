"""Each kind of bad input, and its share of a run."""

from benchmarks.server.fuzz import messages, requests, uploads

SOURCES = {
    "schema": (requests.against_the_schema, 0.2),
    "bodies": (requests.spoilt_bodies, 0.1),
    "routes": (requests.junk_at_every_route, 0.2),
    "protocol": (requests.broken_http, 0.05),
    "pads": (requests.spoilt_pad_changes, 0.05),
    "messages": (messages.spoilt_messages, 0.25),
    "records": (uploads.spoilt_records, 0.15),
}
