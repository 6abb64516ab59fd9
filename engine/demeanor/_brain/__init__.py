"""Hold a real model's replies to a contract. The library's Brain and the proxy share everything here but the I/O."""
