//! Text, however it was saved.

/// Text in UTF-8, in UTF-16 with its byte order mark, or else in Latin-1.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    let unit: fn([u8; 2]) -> u16 = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes)
                .unwrap_or_else(|error| utf8_or_latin1(error.as_bytes()));
        }
    };
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

pub(crate) fn utf8_or_latin1(bytes: &[u8]) -> String {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_the_same_in_each_encoding() {
        assert_eq!(decode("Zoë".into()), "Zoë");
        assert_eq!(decode(b"Zo\xeb".into()), "Zoë");
        assert_eq!(decode(b"\xff\xfeZ\0o\0\xeb\0".into()), "\u{feff}Zoë");
        assert_eq!(decode(b"\xfe\xff\0Z\0o\0\xeb".into()), "\u{feff}Zoë");
    }
}
