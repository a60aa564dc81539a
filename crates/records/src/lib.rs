//! Game records and pictures, in and out (internal to Hexhall).
