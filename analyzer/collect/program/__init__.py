"""Running the program: the plan, the configs, the keys, and what each run did."""
