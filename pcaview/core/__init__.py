"""The mathematics, on arrays: no pandas, no Qt."""
