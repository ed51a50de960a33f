mod classes;
mod parts;
mod short;
mod writing;
