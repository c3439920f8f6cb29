//! Normalising file names, so that names which differ only in letter case or Unicode form can be compared.

use std::borrow::Cow;
use std::ffi::OsString;

use unicode_normalization::UnicodeNormalization;

/// Returns `text` in Unicode's composed form (NFC). macOS stores names in the decomposed form, whereas other
/// systems store them as they were typed.
pub fn composed(text: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(text) {
        Ok(text) if !text.is_ascii() => text.nfc().collect::<String>().into_bytes().into(),
        _ => text.into(),
    }
}

/// Returns `text` in the composed form and in lower case.
pub fn case_folded(text: &[u8]) -> Cow<'_, [u8]> {
    if text.iter().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return text.into();
    }
    match str::from_utf8(text) {
        Ok(text) if !text.is_ascii() => {
            text.nfc().collect::<String>().to_lowercase().into_bytes().into()
        }
        _ => text.to_ascii_lowercase().into(),
    }
}

/// Converts the bytes of a name back to an `OsString`.
#[cfg(unix)]
pub fn os_string(bytes: Vec<u8>) -> OsString {
    std::os::unix::ffi::OsStringExt::from_vec(bytes)
}

#[cfg(not(unix))]
pub fn os_string(bytes: Vec<u8>) -> OsString {
    String::from_utf8_lossy(&bytes).into_owned().into()
}
