"""The tables of screenshots, boosting alerts and games that were voided together."""
