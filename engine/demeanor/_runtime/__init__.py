"""What runs around the pure core: the encoder, the live revision, and the services that read and write the store."""
