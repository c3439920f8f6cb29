//! Tests of the behaviour that several commands share.

#[cfg(target_os = "linux")]
mod changing_inputs;
mod compression;
#[cfg(target_os = "linux")]
mod descriptors;
#[cfg(unix)]
mod escaping;
mod exclude;
#[cfg(target_os = "linux")]
mod failed_writes;
mod ignored_files;
#[cfg(target_os = "linux")]
mod manual;
#[cfg(target_os = "linux")]
mod permissions;
mod pipes;
#[cfg(target_os = "linux")]
mod progress;
mod repeated_errors;
#[cfg(target_os = "linux")]
mod signals;
mod usage;
