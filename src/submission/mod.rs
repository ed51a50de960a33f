//! Folders and archives into named programs.
