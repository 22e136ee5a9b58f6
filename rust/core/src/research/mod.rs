//! What an analyst needs beyond single calls: the same questions asked of many deals.

mod survey;

pub use survey::{Deals, Finding, Survey};
