//! Does each step of a build, unless the cache has its result.
//!
//! A key is made of the contents of a step's inputs, never of their times. No module's own result depends
//! on another module.

use std::sync::Once;

use super::module::{Compiled, Module, Source};
use super::twin::{self, Twin};
use crate::driver::assistant::Assistant;
use crate::driver::cache::{Cache, Key};
use crate::driver::stages::timed;
use crate::driver::{Failure, Request};
use crate::link;

pub struct Builder<'a> {
    pub assistant: &'a Assistant<'a>,
    request: &'a Request<'a>,
    /// With the start of every key: the tools and the options.
    cache: Option<(Cache, Key)>,
    room: Once,
}

impl<'a> Builder<'a> {
    pub fn new(assistant: &'a Assistant, request: &'a Request) -> Self {
        Self { assistant, request, cache: Cache::open().ok().zip(request.settings()), room: Once::new() }
    }

    pub fn cache(&self) -> Option<&Cache> {
        self.cache.as_ref().map(|(cache, _)| cache)
    }

    pub fn compile(&self, source: &Source) -> Result<Compiled, Failure> {
        let inputs = Key::default().with(&source.name).with(source.path.file_name().unwrap_or_default());
        self.recall_or(
            inputs.with_bytes(&[source.twinning as u8]).with_bytes(&source.bytes),
            Compiled::from_parts,
            || Ok(Module::survey(self.assistant, source)?.build(self.request)?.into_parts()),
        )
    }

    /// The objects of one program that has all these twins. There are none if they are fine only apart.
    pub fn compile_twins(&self, twins: &[&Twin]) -> Result<Vec<Vec<u8>>, Failure> {
        let inputs = Key::default().with_bytes(&serde_json::to_vec(twins).expect("it is plain data"));
        self.recall_or(inputs, Some, || match twin::compile(twins, self.request) {
            Err(Failure::Refused(_)) if twins.len() > 1 => Ok(Vec::new()),
            outcome => outcome,
        })
    }

    /// The library that `work` links from `inputs`.
    pub fn link(
        &self,
        inputs: Key,
        work: impl FnOnce() -> Result<Vec<u8>, Failure>,
    ) -> Result<Vec<u8>, Failure> {
        self.recall_or(
            inputs.with(link::identity()),
            |mut parts| parts.pop(),
            || Ok(vec![timed("link", work)?]),
        )
    }

    fn recall_or<T>(
        &self,
        inputs: Key,
        decode: impl Fn(Vec<Vec<u8>>) -> Option<T>,
        work: impl FnOnce() -> Result<Vec<Vec<u8>>, Failure>,
    ) -> Result<T, Failure> {
        let slot =
            self.cache.as_ref().map(|(cache, settings)| (cache, settings.clone().with(inputs.digest())));
        if let Some(known) = slot.as_ref().and_then(|(cache, key)| decode(cache.load_parts(key)?)) {
            return Ok(known);
        }
        let parts = work()?;
        if let Some((cache, key)) = slot {
            self.room.call_once(|| cache.make_room());
            cache.save_parts(&key, &parts.iter().map(Vec::as_slice).collect::<Vec<_>>());
        }
        Ok(decode(parts).expect("they have just been made"))
    }
}

impl Compiled {
    fn into_parts(self) -> Vec<Vec<u8>> {
        let Self { functions, record, objects, twin, pending_twin } = self;
        let head = serde_json::to_vec(&(functions, pending_twin, objects.len())).expect("it is plain data");
        [head, record].into_iter().chain(objects).chain(twin).collect()
    }

    fn from_parts(parts: Vec<Vec<u8>>) -> Option<Self> {
        let mut parts = parts.into_iter();
        let (functions, pending_twin, count) = serde_json::from_slice(&parts.next()?).ok()?;
        let (record, objects) = (parts.next()?, parts.by_ref().take(count).collect());
        Some(Self { functions, record, objects, twin: parts.collect(), pending_twin })
    }
}
