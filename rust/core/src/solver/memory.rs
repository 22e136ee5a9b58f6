//! What the searches of one width keep from one table to the next.

use super::{fans, stock};
use crate::model::words::Word;

#[derive(Default)]
pub(super) struct Memory<W: Word> {
    pub stock: stock::Memory<W>,
    pub fans: fans::Memory<W>,
}
