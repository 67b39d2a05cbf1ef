"""A cohort's grades: records that only grow, and the rows that follow from them."""
