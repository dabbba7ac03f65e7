"""The one loop that joins the table to the devices."""
