use askpanel_core::internal::MAX_REQUEST_BYTES;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

/// The bytes of a file, up to one past the request limit, so that a huge one is refused unread.
pub(crate) async fn read(file: &File) -> Option<Vec<u8>> {
    let start = file.slice_with_i32_and_i32(0, MAX_REQUEST_BYTES as i32 + 1).ok()?;
    let buffer = JsFuture::from(start.array_buffer()).await.ok()?;
    Some(js_sys::Uint8Array::new(&buffer).to_vec())
}
