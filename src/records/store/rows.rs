//! The store's tables. Each row ends with a seal: a checksum of its table, its key and its contents.

use rusqlite::types::Value;
use rusqlite::{Connection, OptionalExtension, params_from_iter};

/// "olmp", which tells our database from any other.
pub const APPLICATION_ID: i32 = 0x6F6C_6D70;
/// A later format must migrate this one: tests/grading/formats/ holds a sample of each.
pub const FORMAT: i32 = 2;

pub struct Table {
    pub name: &'static str,
    /// Text columns, which come first.
    key: &'static [&'static str],
    /// The other columns but the seal, each with its type.
    contents: &'static [&'static str],
}

pub const FACTS: Table = Table {
    name: "facts",
    key: &["name"],
    contents: &["json TEXT"],
};
pub const SUBMISSIONS: Table = Table {
    name: "submissions",
    key: &["contestant", "problem", "attempt"],
    contents: &["fingerprint BLOB", "work TEXT", "json TEXT"],
};
pub const RUNS: Table = Table {
    name: "runs",
    key: &["contestant", "problem", "attempt", "test"],
    contents: &["fingerprint BLOB", "json TEXT"],
};
pub const TABLES: [&Table; 3] = [&FACTS, &SUBMISSIONS, &RUNS];

/// A row without its seal.
pub struct Row {
    pub table: &'static Table,
    pub values: Vec<Value>,
}

impl Table {
    pub fn definition(&self) -> String {
        let (key, contents) = (self.key.join(", "), self.contents.join(", "));
        let typed_key = self.key.join(" TEXT, ");
        let columns = [
            format!("{typed_key} TEXT"),
            contents,
            "seal BLOB".to_owned(),
        ];
        let (name, columns) = (self.name, columns.join(", "));
        format!("CREATE TABLE {name} ({columns}, PRIMARY KEY ({key}))")
    }

    pub fn row(&'static self, key: &[&str], contents: impl IntoIterator<Item = Value>) -> Row {
        let key = key.iter().map(|&part| Value::Text(part.to_owned()));
        Row {
            table: self,
            values: key.chain(contents).collect(),
        }
    }

    fn width(&self) -> usize {
        self.key.len() + self.contents.len()
    }

    /// The contents under `key`. A broken seal is an error.
    pub fn get(
        &'static self,
        db: &Connection,
        key: &[&str],
    ) -> rusqlite::Result<Option<Vec<Value>>> {
        let wanted = self.key.join(" = ? AND ");
        let query = format!("SELECT * FROM {} WHERE {wanted} = ?", self.name);
        let found = db
            .prepare_cached(&query)?
            .query_row(params_from_iter(key), |stored| self.unseal(stored))
            .optional()?;
        Ok(found.map(|mut row| row.values.split_off(key.len())))
    }

    /// Hands over each row whose seal holds, and tells whether that was all of them.
    pub fn scan(&'static self, db: &Connection, mut take: impl FnMut(Row)) -> bool {
        let mut read = || -> rusqlite::Result<bool> {
            let mut query = db.prepare(&format!("SELECT * FROM {} NOT INDEXED", self.name))?;
            let mut is_sound = true;
            for row in query.query_map([], |stored| Ok(self.unseal(stored)))? {
                is_sound &= row?.map(&mut take).is_ok();
            }
            Ok(is_sound)
        };
        read().unwrap_or(false)
    }

    fn unseal(&'static self, stored: &rusqlite::Row) -> rusqlite::Result<Row> {
        let values = (0..self.width()).map(|column| value_in(stored, column));
        let row = Row {
            table: self,
            values: values.collect::<Result<_, _>>()?,
        };
        if value_in(stored, self.width())? == row.seal() {
            Ok(row)
        } else {
            let code = rusqlite::ffi::Error::new(rusqlite::ffi::SQLITE_CORRUPT);
            Err(rusqlite::Error::SqliteFailure(code, None))
        }
    }
}

/// Damage may leave text that is not UTF-8, or a value of a type that is never stored.
fn value_in(stored: &rusqlite::Row, column: usize) -> rusqlite::Result<Value> {
    use rusqlite::types::ValueRef;
    Ok(match stored.get_ref(column)? {
        ValueRef::Text(_) => Value::Text(stored.get(column)?),
        ValueRef::Blob(bytes) => Value::Blob(bytes.to_vec()),
        _ => Value::Null,
    })
}

impl Row {
    fn seal(&self) -> Value {
        const SEAL_BYTES: usize = 16;
        let mut seal = blake3::Hasher::new();
        seal.update(self.table.name.as_bytes());
        for value in &self.values {
            let (kind, bytes) = match value {
                Value::Text(text) => (b"t", text.as_bytes()),
                Value::Blob(bytes) => (b"b", bytes.as_slice()),
                _ => (b"-", &[][..]),
            };
            let length = (bytes.len() as u64).to_le_bytes();
            seal.update(kind).update(&length).update(bytes);
        }
        Value::Blob(seal.finalize().as_bytes()[..SEAL_BYTES].to_vec())
    }

    pub fn sealed(mut self) -> Sealed {
        self.values.push(self.seal());
        Sealed(self)
    }
}

/// A row as it is written.
pub struct Sealed(Row);

impl Sealed {
    pub fn put(&self, db: &Connection) -> rusqlite::Result<()> {
        let Row { table, values } = &self.0;
        let blanks = "?, ".repeat(table.width());
        let statement = format!("REPLACE INTO {} VALUES ({blanks}?)", table.name);
        let mut statement = db.prepare_cached(&statement)?;
        statement.execute(params_from_iter(values)).map(drop)
    }
}

/// Makes the database a store of just `rows`, all at once.
pub fn fill(db: &Connection, rows: Vec<Row>) -> rusqlite::Result<()> {
    let transaction = db.unchecked_transaction()?;
    for table in TABLES {
        db.execute(&format!("DROP TABLE IF EXISTS {}", table.name), [])?;
        db.execute(&table.definition(), [])?;
    }
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", FORMAT)?;
    rows.into_iter().try_for_each(|row| row.sealed().put(db))?;
    transaction.commit()
}
