"""Hold a reply to a contract: find violations, cut filler, and judge a rewrite. Pure."""
