//! The requests and answers of sumitaire.
