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
