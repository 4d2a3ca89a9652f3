"""Review by staff: the queue, marking by hand, rubrics and second looks."""
