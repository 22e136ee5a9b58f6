//! The API as a C library. `include/sumitaire.h` is its manual.

use std::ffi::{CStr, CString, c_char};

use sumitaire_api::{Host, respond};

/// Answers one JSON-RPC message. A panic cannot get here, since the API catches its own.
///
/// # Safety
///
/// `request` is null, or a string that ends in a zero byte and does not change during the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumitaire_call(request: *const c_char) -> *mut c_char {
    // SAFETY: the caller's promise.
    let request = (!request.is_null()).then(|| unsafe { CStr::from_ptr(request) });
    let answer = respond(request.unwrap_or_default().to_bytes(), &Host::default());
    // JSON escapes zero bytes, so the default is never needed.
    CString::new(answer.unwrap_or_default())
        .unwrap_or_default()
        .into_raw()
}

/// Frees an answer.
///
/// # Safety
///
/// `answer` is null, or came from [`sumitaire_call`], is unchanged, and has not been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sumitaire_free(answer: *mut c_char) {
    if !answer.is_null() {
        // SAFETY: the caller's promise.
        drop(unsafe { CString::from_raw(answer) });
    }
}
