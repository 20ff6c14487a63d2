//! Results as text, JSON, CSV, xlsx and HTML.
