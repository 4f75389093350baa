/// Bytes as text, with those that are not UTF-8 spelled out.
pub(super) fn legible(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        // The same spelling in the file itself must not pass for such a byte.
        text += &chunk.valid().replace("‹0x", "‹U+2039›0x");
        chunk.invalid().iter().for_each(|byte| text += &format!("‹0x{byte:02X}›"));
    }
    text
}

/// The other way, for a line that the person has edited.
pub(super) fn as_bytes(text: &str) -> Vec<u8> {
    let mut parts = text.split("‹0x");
    let unescaped = |part: &str| part.replace("‹U+2039›0x", "‹0x").into_bytes();
    let mut bytes = unescaped(parts.next().unwrap_or_default());
    for part in parts {
        let spelled = part
            .split_once('›')
            .and_then(|(digits, rest)| Some((u8::from_str_radix(digits, 16).ok()?, rest)));
        match spelled.filter(|(byte, _)| !byte.is_ascii()) {
            Some((byte, rest)) => bytes.extend([vec![byte], unescaped(rest)].concat()),
            None => bytes.extend(unescaped(&format!("‹0x{part}"))),
        }
    }
    bytes
}
