//! Python's binary pickles, read as inert data: a class is only its name, and no call is made.
//!
//! `serde-pickle` does not fit. It drops the classes of objects, which alone tell PySolFC's moves
//! apart, and it copies shared values recursively, so that a small file can fill the memory or the
//! stack. Here containers lie side by side and refer to each other by number.

use std::collections::HashMap;

/// How many of an object's attributes are looked through. PySolFC's have a handful.
const MOST_FIELDS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value<'a> {
    Int(i32),
    /// A large number, with its lowest byte first.
    Long(&'a [u8]),
    /// A string, or the name of a class or function without its module.
    Text(&'a [u8]),
    /// A container or an object.
    Node(usize),
    /// Anything that nobody here needs, such as a float.
    Other,
}

/// An object holds its state as its last item. A dictionary holds keys and values in turn.
struct Node<'a> {
    class: &'a [u8],
    items: Vec<Value<'a>>,
}

/// A run of pickles from one pickler, which may refer to each other's values.
pub struct Pickles<'a> {
    rest: &'a [u8],
    nodes: Vec<Node<'a>>,
    memo: HashMap<usize, Value<'a>>,
    stack: Vec<Value<'a>>,
    marks: Vec<usize>,
}

impl<'a> Pickles<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            rest: bytes,
            nodes: Vec::new(),
            memo: HashMap::new(),
            stack: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// The next pickle's value, unless it is broken or missing.
    pub fn load(&mut self) -> Option<Value<'a>> {
        loop {
            match self.take(1)?[0] {
                b'.' => return self.stack.pop().filter(|_| self.stack.is_empty()),
                code => self.obey(code)?,
            }
        }
    }

    /// The items of a list or a tuple.
    pub fn items(&self, list: Value<'a>) -> Option<&[Value<'a>]> {
        self.node(list).map(|node| &node.items[..])
    }

    pub fn class(&self, object: Value<'a>) -> Option<&'a [u8]> {
        self.node(object).map(|node| node.class)
    }

    /// An attribute of an object.
    pub fn field(&self, object: Value<'a>, name: &str) -> Option<Value<'a>> {
        let state = self.items(*self.items(object)?.last()?)?;
        let mut fields = state.chunks_exact(2).take(MOST_FIELDS);
        let field = fields.find(|field| field[0] == Value::Text(name.as_bytes()))?;
        Some(field[1])
    }

    fn node(&self, value: Value<'a>) -> Option<&Node<'a>> {
        match value {
            Value::Node(index) => self.nodes.get(index),
            _ => None,
        }
    }

    /// Carries out one instruction of protocols 2 to 5. The names are those of `pickletools`.
    fn obey(&mut self, code: u8) -> Option<()> {
        let value = match code {
            0x80 => return self.take(1).map(drop), // PROTO
            0x95 => return self.take(8).map(drop), // FRAME
            b'(' => {
                self.marks.push(self.stack.len()); // MARK
                return Some(());
            }

            b'N' => Value::Other,                                // NONE
            b'G' => self.take(8).map(|_| Value::Other)?,         // BINFLOAT
            0x88 => Value::Int(1),                               // NEWTRUE
            0x89 => Value::Int(0),                               // NEWFALSE
            b'K' => Value::Int(self.number(1)? as i32),          // BININT1
            b'M' => Value::Int(self.number(2)? as i32),          // BININT2
            b'J' => Value::Int(self.number(4)? as i32),          // BININT
            b'I' => self.line().map(|_| Value::Other)?,          // INT, for 64 bits in Python 2
            0x8a => Value::Long(self.counted(1)?),               // LONG1
            0x8b => Value::Long(self.counted(4)?),               // LONG4
            0x8c | b'U' | b'C' => Value::Text(self.counted(1)?), // SHORT_BINUNICODE and the like
            b'X' | b'T' | b'B' => Value::Text(self.counted(4)?), // BINUNICODE and the like

            0x94 => return self.remember(self.memo.len()), // MEMOIZE
            b'q' => return self.number(1).and_then(|key| self.remember(key)), // BINPUT
            b'r' => return self.number(4).and_then(|key| self.remember(key)), // LONG_BINPUT
            b'h' => self.number(1).and_then(|key| self.recall(key))?, // BINGET
            b'j' => self.number(4).and_then(|key| self.recall(key))?, // LONG_BINGET

            // EMPTY_LIST, EMPTY_DICT, EMPTY_TUPLE, EMPTY_SET
            b']' | b'}' | b')' | 0x8f => self.add(b"", Vec::new()),
            // TUPLE1, TUPLE2, TUPLE3
            0x85..=0x87 => self
                .top(usize::from(code - 0x84))
                .map(|items| self.add(b"", items))?,
            // TUPLE, FROZENSET
            b't' | 0x91 => self.marked().map(|items| self.add(b"", items))?,
            // APPEND, BUILD
            b'a' | b'b' => return self.top(1).and_then(|items| self.extend(items)),
            // SETITEM
            b's' => return self.top(2).and_then(|items| self.extend(items)),
            // APPENDS, SETITEMS, ADDITEMS
            b'e' | b'u' | 0x90 => return self.marked().and_then(|items| self.extend(items)),

            b'c' => Value::Text(self.line().and_then(|_module| self.line())?), // GLOBAL
            0x93 => self.top(2)?[1],                                           // STACK_GLOBAL
            b'R' | 0x81 => self.top(2).and_then(|call| self.object(&call))?,   // REDUCE, NEWOBJ
            b'o' => self.marked().and_then(|call| self.object(&call))?,        // OBJ
            _ => return None,
        };
        self.stack.push(value);
        Some(())
    }

    fn take(&mut self, size: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..size)
    }

    fn number(&mut self, size: usize) -> Option<usize> {
        let bytes = self.take(size)?.iter().rev();
        Some(bytes.fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// The bytes that follow their own count, which has this size.
    fn counted(&mut self, size: usize) -> Option<&'a [u8]> {
        self.number(size).and_then(|count| self.take(count))
    }

    fn line(&mut self) -> Option<&'a [u8]> {
        let end = memchr::memchr(b'\n', self.rest)?;
        self.take(end + 1).map(|line| &line[..end])
    }

    fn remember(&mut self, key: usize) -> Option<()> {
        self.memo.insert(key, *self.stack.last()?);
        Some(())
    }

    fn recall(&self, key: usize) -> Option<Value<'a>> {
        self.memo.get(&key).copied()
    }

    /// Takes so many values off the stack.
    fn top(&mut self, count: usize) -> Option<Vec<Value<'a>>> {
        let start = self.stack.len().checked_sub(count)?;
        Some(self.stack.drain(start..).collect())
    }

    /// Takes off the values since the last mark.
    fn marked(&mut self) -> Option<Vec<Value<'a>>> {
        let mark = self.marks.pop()?;
        self.top(self.stack.len().checked_sub(mark)?)
    }

    fn add(&mut self, class: &'a [u8], items: Vec<Value<'a>>) -> Value<'a> {
        self.nodes.push(Node { class, items });
        Value::Node(self.nodes.len() - 1)
    }

    /// A stand-in for the result of a call, which is given as the callee and its arguments.
    fn object(&mut self, call: &[Value<'a>]) -> Option<Value<'a>> {
        let class = match call.first()? {
            Value::Text(name) => *name,
            _ => b"",
        };
        Some(self.add(class, Vec::new()))
    }

    fn extend(&mut self, items: Vec<Value<'a>>) -> Option<()> {
        let Value::Node(index) = *self.stack.last()? else {
            return None;
        };
        self.nodes[index].items.extend(items);
        Some(())
    }
}
