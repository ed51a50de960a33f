//! Messages and open files between the grader and a launcher.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags};
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags};
use serde::Serialize;
use serde::de::DeserializeOwned;

const FILES_SPACE: usize = rustix::cmsg_space!(ScmRights(3));

/// One end of a socket on which the two sides take turns, so at most one message is in flight.
pub(super) struct Channel(pub UnixStream);

impl Channel {
    /// Sends `message` with up to three open files.
    pub fn send(&self, message: &impl Serialize, files: &[BorrowedFd<'_>]) -> io::Result<()> {
        let mut frame = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
        let length = (frame.len() as u32).to_le_bytes();
        frame[..4].copy_from_slice(&length);
        let mut space = [MaybeUninit::uninit(); FILES_SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !files.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(files));
        }
        let sent = rustix::io::retry_on_intr(|| {
            rustix::net::sendmsg(&self.0, &[IoSlice::new(&frame)], &mut control, SendFlags::empty())
        })?;
        (&self.0).write_all(&frame[sent..])
    }

    /// Waits for the next message and its files. The other side's end is [`io::ErrorKind::UnexpectedEof`].
    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<(T, Vec<OwnedFd>)> {
        let mut frame = vec![0; 1024];
        let mut space = [MaybeUninit::uninit(); FILES_SPACE];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let mut filled = rustix::io::retry_on_intr(|| {
            rustix::net::recvmsg(
                &self.0,
                &mut [IoSliceMut::new(&mut frame)],
                &mut control,
                RecvFlags::empty(),
            )
        })?
        .bytes;
        let mut files = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(received) = message {
                files.extend(received);
            }
        }
        for file in &files {
            rustix::io::fcntl_setfd(file, rustix::io::FdFlags::CLOEXEC)?;
        }
        if filled < 4 {
            (&self.0).read_exact(&mut frame[filled..4])?;
            filled = 4;
        }
        frame.resize(u32::from_le_bytes([frame[0], frame[1], frame[2], frame[3]]) as usize, 0);
        (&self.0).read_exact(&mut frame[filled..])?;
        Ok((postcard::from_bytes(&frame[4..]).map_err(io::Error::other)?, files))
    }

    /// Whether the other side has gone, when it is this side's turn.
    pub fn is_closed(&self) -> bool {
        let socket = self.0.as_fd();
        rustix::event::poll(&mut [PollFd::new(&socket, PollFlags::IN)], Some(&Timespec::default()))
            == Ok(1)
    }
}
