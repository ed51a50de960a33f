mod classes;
mod parts;
mod writing;
