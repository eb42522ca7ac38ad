#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| questline::fuzz::class_list(bytes));
