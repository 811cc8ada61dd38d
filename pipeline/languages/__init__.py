"""Which languages a library's tags are in, what is known of each, and what foreign words mean in English."""
