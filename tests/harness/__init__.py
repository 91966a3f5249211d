"""What tests are built from: real programs on loopback, players, matches and time."""
