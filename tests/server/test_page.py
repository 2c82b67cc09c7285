from damask_server.transport.lan import invitation, ranked_hosts
from tests.command import complaint


def test_the_page_is_served_under_a_strict_policy(server):
    for path, media_type in (("/", "text/html"), ("/web/damask/board.js", "text/javascript")):
        response = server.http("GET", path)
        assert response.headers["content-type"].startswith(media_type)
        assert response.headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in response.headers["content-security-policy"]
    assert server.http("GET", "/web/../page.py").status == 404


def test_the_home_network_is_offered_first():
    interfaces = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth1", "169.254.3.4"), ("wlan0", "192.168.1.7")]
    hosts = ranked_hosts(interfaces)
    assert hosts == ["192.168.1.7", "169.254.3.4", "172.17.0.1"]
    first, *rest = invitation(hosts, "http", 8080, "a&b").splitlines()
    assert first.endswith(" http://192.168.1.7:8080/#token=a%26b")
    assert len(rest) > 25  # The QR code.
    assert "no network" in invitation([], "http", 8080, "a")


def test_lan_needs_the_page():
    assert "--no-http" in complaint("serve", "--lan", "--no-http")
