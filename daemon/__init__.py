"""Watchers, the durable queue, stored results, the schedule and the HTTP API. Private to Trigpoint."""
