"""What a class misunderstands, and which questions need a second look from their author."""
