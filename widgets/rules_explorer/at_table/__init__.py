"""For people with the real box: setting up, a score pad, and settling a dispute."""
