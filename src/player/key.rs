//! A player's SSH key, which keeps their resume code for them as the web page does.

use sha2::{Digest, Sha256};

use super::code::{LENGTH, ResumeCode};

/// A digest of a public key whose owner has proved that it is theirs.
#[derive(Clone, Copy)]
pub struct ClientKey([u8; 32]);

/// All that is stored of a key. It tells neither the key nor, without the key, the code.
#[derive(Clone, Copy)]
pub struct SealedCode {
    pub key_hash: [u8; 32],
    pub code: [u8; LENGTH],
}

impl ClientKey {
    pub fn new(public_key: &[u8]) -> Self {
        Self(Sha256::digest(public_key).into())
    }

    /// It differs from class to class, so nothing stored links a player of one to the next.
    pub fn hash(self, class: i64) -> [u8; 32] {
        self.derive("questline key", class)
    }

    pub fn seal(self, class: i64, code: ResumeCode) -> SealedCode {
        SealedCode { key_hash: self.hash(class), code: self.mask(class, code.symbols()) }
    }

    pub fn unseal(self, class: i64, sealed: [u8; LENGTH]) -> Option<ResumeCode> {
        ResumeCode::parse(str::from_utf8(&self.mask(class, sealed)).ok()?)
    }

    fn mask(self, class: i64, bytes: [u8; LENGTH]) -> [u8; LENGTH] {
        let pad = self.derive("questline seal", class);
        std::array::from_fn(|at| bytes[at] ^ pad[at])
    }

    fn derive(self, purpose: &str, class: i64) -> [u8; 32] {
        let hasher = Sha256::new().chain_update(purpose).chain_update(class.to_be_bytes());
        hasher.chain_update(self.0).finalize().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_key_in_the_same_class_gives_the_code_back() {
        let [key, other] = [b"one", b"two"].map(|public| ClientKey::new(public));
        let code = ResumeCode::parse("K7M2Q-X94TB");
        let sealed = key.seal(1, code.unwrap());
        assert!(key.unseal(1, sealed.code) == code && sealed.code != code.unwrap().symbols());
        assert!(other.unseal(1, sealed.code) != code && key.unseal(2, sealed.code) != code);
        assert!(sealed.key_hash == key.hash(1) && key.hash(1) != key.hash(2));
    }
}
