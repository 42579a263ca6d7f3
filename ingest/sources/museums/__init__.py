"""What is particular to the exports of one museum."""
