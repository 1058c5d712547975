"""What a teacher works with: the kit, the class round and the pooled results."""
