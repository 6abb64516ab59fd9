"""The tuning loop: report, draft, replay, publish, upgrade and purge. The CLI and the admin both call this."""
