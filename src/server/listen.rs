//! Binding ports, and the addresses at which guests can reach them.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

use crate::config::Endpoint;

/// Room for a crowd that arrives together. The system lowers it to its own maximum.
const BACKLOG: i32 = 16_384;
/// Bridges and tunnels, which guests in the room cannot reach.
const VIRTUAL_INTERFACES: &[&str] =
    &["docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun"];

/// Without an address: every interface, over IPv6 too where the machine has it.
pub fn bind(Endpoint { ip, port }: Endpoint) -> io::Result<TcpListener> {
    match ip {
        Some(ip) => bind_to(ip, port),
        None => bind_to(Ipv6Addr::UNSPECIFIED.into(), port).or_else(|error| match error.kind() {
            ErrorKind::AddrInUse => Err(error),
            _ => bind_to(Ipv4Addr::UNSPECIFIED.into(), port),
        }),
    }
}

fn bind_to(ip: IpAddr, port: u16) -> io::Result<TcpListener> {
    let address = SocketAddr::new(ip, port);
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if ip.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Lets a restart take its port back at once. On Windows it would let two servers share one.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

/// Where `bound` can be reached, the likeliest address first. Never empty. Found from the
/// interfaces alone, without contacting anyone.
pub fn guest_addresses(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    reachable(if_addrs::get_if_addrs().unwrap_or_default(), bound)
}

fn reachable(mut interfaces: Vec<if_addrs::Interface>, bound: SocketAddr) -> Vec<SocketAddr> {
    interfaces.retain(|interface| {
        let is_served = bound.is_ipv6() || interface.ip().is_ipv4();
        // Two laptops and a cable have only link-local addresses, and the IPv4 ones can be typed.
        let needs_zone = interface.is_link_local() && interface.ip().is_ipv6();
        is_served && !needs_zone && !interface.is_loopback() && interface.is_oper_up()
    });
    interfaces.sort_by_key(|interface| {
        let name = interface.name.to_lowercase();
        let is_virtual =
            interface.is_p2p() || VIRTUAL_INTERFACES.iter().any(|prefix| name.starts_with(prefix));
        (is_virtual, interface.ip().is_ipv6(), interface.is_link_local())
    });
    let ips = interfaces.iter().map(if_addrs::Interface::ip).chain([Ipv4Addr::LOCALHOST.into()]);
    ips.map(|ip| SocketAddr::new(ip, bound.port())).collect()
}

#[cfg(test)]
mod tests {
    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr};

    use super::*;

    #[test]
    fn an_unplugged_interface_is_no_way_in() {
        let any = if_addrs::get_if_addrs().unwrap().remove(0);
        // On Unix that is all that is ever said of one without a cable.
        let states = [(1, IfOperStatus::Unknown), (2, IfOperStatus::Up)];
        let interfaces = states.map(|(host, oper_status)| {
            let (ip, netmask) = ([192, 0, 2, host].into(), [255, 255, 255, 0].into());
            let addr = IfAddr::V4(Ifv4Addr { ip, netmask, prefixlen: 24, broadcast: None });
            if_addrs::Interface { addr, oper_status, ..any.clone() }
        });
        let addresses = reachable(interfaces.into(), ([0, 0, 0, 0], 80).into());
        assert_eq!(format!("{addresses:?}"), "[192.0.2.2:80, 127.0.0.1:80]");
    }
}
