"""Streamlit pages over the library."""
