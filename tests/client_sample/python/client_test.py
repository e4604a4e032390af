"""The client against a real server."""

import itertools
import json
import math
import os
import socket
from unittest import mock

import numpy as np
from harness import FARFIELD, PATIENCE_S, Peer, Process, Server, json_lines, output, rows, until
from rig import OPERA, ClientTest, by_id, rename, within

import farfield
from farfield import Point, events
from farfield.v1.edits_pb2 import Edit


def ids(objects):
    return [each.id for each in objects]


class Queries(ClientTest):
    def test_each_gives_what_the_program_prints(self):
        server = Server(self, *OPERA)
        client = self.connect(server)
        spawn, home = client.spawn, client.welcome.world.spawn.star
        far = client.nearest(spawn, 40)[-1].id
        ball = f"--centre={spawn}", "--radius"
        for found, command in (
            (
                client.nearest(spawn, 5, filter="kind = moon"),
                ("nearest", "--count=5", "--where=kind = moon"),
            ),
            (client.sky(spawn, 2), ("sky", "--magnitude=2")),
            (client.features(spawn, 900), ("features", *ball, "900")),
            (
                client.features(spawn, 400, kinds="wreck"),
                ("features", *ball, "400", "--kind=wreck"),
            ),
            (client.galaxies(spawn, 5e6), ("galaxies", *ball, "5e6")),
            (
                client.route(home, far, 9).stars,
                ("route", f"--from={home}", f"--to={far}", "--jump=9"),
            ),
        ):
            with self.subTest(command):
                self.assertTrue(found)
                self.assertEqual(ids(found), [row["id"] for row in rows(server.ask(*command))])

        stars = by_id(client.stars(spawn, 40, with_text=True))
        listed = sorted(rows(server.ask("stars", *ball, "40")), key=lambda row: row["id"])
        for name in ("id", "name", "spectral_type", "luminosity_solar", "star_count"):
            expected = np.array([row[name] for row in listed]).astype(stars[name].dtype)
            np.testing.assert_array_equal(stars[name], expected)
        offsets = [Point.of(row[axis] for axis in "xyz") - spawn for row in listed]
        self.assertEqual(list(zip(stars["x"], stars["y"], stars["z"])), offsets)

        system = client.system()
        self.assertEqual(ids(client.systems(spawn, 0.5)), [home])
        self.assertEqual(ids(client.find_named(system.name)), [home])
        planet = next(each for each in system.planets if each.id == client.surface().planet)
        distance_au = math.hypot(*farfield.body_offset(system, planet.id, client.days))
        self.assertAlmostEqual(
            distance_au / planet.semi_major_axis_au, 1, delta=planet.eccentricity + 0.01
        )
        towns = json_lines(output(FARFIELD, "settlements", *OPERA, "--brief", "--limit=3"))
        self.assertEqual(ids(client.settlements(brief=True, count=3)), [t["id"] for t in towns])
        globe = client.globe(patches=[{"face": face} for face in range(6)])
        self.assertEqual(globe.globe.planet, planet.id)
        self.assertEqual(sorted(patch.key.face for patch in globe.patches), list(range(6)))

    def test_a_long_answer_comes_whole_or_by_page_and_can_be_left(self):
        client = self.connect(Server(self))
        asked = {"stars": {"centre": client.spawn.position(), "radius_ly": 500}}
        sizes = [len(page.star_page.stars.x) for page in client.pages(asked)]
        self.assertGreater(client.bytes_received, 4 << 20, "it must outlast the first credit")
        self.assertEqual(len(client.stars(client.spawn, 500)["x"]), sum(sizes))
        for _ in range(client.welcome.limits.open_queries + 1):
            self.assertFalse(next(client.pages(asked)).star_page.last)
        self.assertEqual(client.stars(client.spawn + (0.3, 0, 0), 0.01)["x"].shape, (0,))

    def test_refusals_are_raised_and_the_client_goes_on(self):
        client = self.connect(Server(self, anonymous="read"))
        home = client.welcome.world.spawn.star
        with self.refused("NOT_FOUND"):
            client.find("o-nothing")
        with self.refused("UNAUTHENTICATED", "needs a token"):
            client.edit(rename(home, "Haven"))
        with self.refused("UNAUTHENTICATED", "needs a token"):
            next(client.follow())
        with self.refused("INVALID_ARGUMENT", "view is not an edit or a query"):
            client.request({"view": {}})
        with self.refused("INVALID_ARGUMENT", "set_view"):
            client.wait_for_view()
        client.set_view("1e30,0,0", 10)
        with self.refused("OUT_OF_RANGE"):
            client.wait_for_view()
        with self.assertLogs("farfield", "WARNING") as logged:
            client.nearest(client.spawn, filter={"kinds": ["staton"]})
        self.assertIn("staton", logged.output[0])
        self.assertEqual(client.find(home).id, home)
        client.close()
        with self.refused("PROTOCOL", "closed"):
            client.find(home)


class Views(ClientTest):
    def test_space_is_held_as_queries_give_it_through_edits(self):
        server = Server(self, *OPERA)
        client = self.connect(server)
        spawn = client.spawn
        client.set_view(spawn, 20, with_names=True, scan_ly=1)
        held = client.wait_for_view()
        _, second, third = ids(client.nearest(spawn, 3))
        first, *_, last = ids(client.system().planets)
        place = (spawn + (1, 2, 3)).position()
        made = client.edit(
            rename(second, "Haven"),
            Edit(target=third, destroy={}),
            rename(first, "Cinder"),
            {"target": last, "destroy": {}},
            {"create": {"kind": "star", "position": place, "star": {"spectral_type": "K0V"}}},
            {"create": {"kind": "depot", "orbit": {"parent": first, "semi_major_axis_au": 1e-4}}},
        ).targets
        stars = by_id(within(20, held.stars(spawn, with_text=True)))
        self.assert_same_table(stars, by_id(client.stars(spawn, 20, with_text=True)))
        self.assertEqual(stars["name"][stars["id"] == second], ["Haven"])
        self.assertNotIn(third, stars["id"])
        self.assertIn(made[4], stars["id"])
        self.assertEqual(len(within(20, held.stars(spawn))["x"]), len(stars["x"]))
        self.assertIn(client.system(), held.systems())
        self.assertEqual(ids(held.objects()).count(made[5]), 1)
        self.assertEqual(ids(client.objects(kinds=["depot"])), [made[5]])

    def test_tiles_are_as_the_program_lists_them_across_the_wrap(self):
        server = Server(self)
        client = self.connect(server)
        surface = client.surface()
        y = surface.landing.y
        client.set_view(surface={"at": {"x": 0, "y": y}, "distance_tiles": 70})
        held = client.wait_for_view()
        paint = {"x": -2, "y": y, "width": 4, "ground": "sand", "cover": "road", "raise": 7}
        client.edit({"target": surface.planet, "set_tiles": paint})
        tiles = held.tiles(-5, y - 35, 10, 70)
        area = f"--from=-5,{y - 35}", f"--to=5,{y + 35}"
        listed = json.loads(
            output(FARFIELD, "surface", "--data", self.data, *area, "--format=json")
        )
        for name in ("height", "ground", "cover"):
            self.assertEqual(tiles[name].ravel().tolist(), listed[f"{name}s"])
        self.assertEqual(surface.palettes.covers[tiles["cover"][35, 3]], "road")
        with self.refused("NOT_FOUND", "is not in view"):
            held.tiles(0, y, 500, 1)

    def test_players_see_and_hear_each_other(self):
        server, told = Server(self), []
        ada = self.connect(server, player="Ada")
        bo = self.connect(server, player="Bo", on_event=told.append)
        ada.publish({"kind": "ship", "place": {"position": (ada.spawn + (2, 0, 0)).position()}})
        bo.watch({"place": {"position": bo.spawn.position()}})
        ada.poll()
        bo.wait_until(lambda: bo.entities)
        seen = bo.entities["Ada", ""].seen_from(bo.spawn, bo.now_ms)
        np.testing.assert_allclose(seen.offset, (2, 0, 0), atol=1e-3)
        self.assertEqual(bo.locate({"player": "Ada"}).entities[0].kind, "ship")
        self.assertTrue(ada.signal({"kind": "hail", "data": b"hello"}))
        ada.poll()
        bo.wait_until(lambda: isinstance(told[-1], events.Signalled))
        self.assertEqual(told[-1].signal.data, b"hello")
        ada.withdraw()
        ada.close()
        bo.wait_until(lambda: not bo.entities)

    def test_a_handler_may_use_the_client_and_what_it_raises_loses_nothing(self):
        names = []

        def on_event(event):
            if isinstance(event, events.Edited):
                names.append(client.find(home).name)
                raise KeyError

        server = self.serve()
        client, other = self.connect(server, on_event=on_event), self.connect(server)
        home = client.welcome.world.spawn.star
        client.set_view(client.spawn, 1)
        client.wait_for_view()
        for name in ("One", "Two"):
            other.edit(rename(home, name))
            with self.assertRaises(KeyError):
                client.poll(PATIENCE_S)
        self.assertEqual(names, ["One", "Two"])


class Backend(ClientTest):
    def test_a_batch_is_atomic_and_safe_to_repeat(self):
        client = self.connect(self.serve())
        home, edit_id = client.welcome.world.spawn.star, client.new_edit_id()
        values = farfield.to_properties({"ore": 5})
        client.edit({"target": home, "set_properties": {"set": values}})
        mine = {"target": home, "add": {"key": "ore", "delta": -3, "min": 0}}
        for _ in range(2):
            self.assertEqual(client.edit(mine, edit_id=edit_id, player="Ada").values, [2])
        with self.refused("CONFLICT"):
            client.edit(rename(home, "Spent"), mine)
        with self.refused("CONFLICT"):
            client.edit(rename(home, "Spent"), require=[{"target": home, "owner": "Bo"}])
        self.assertEqual(farfield.from_properties(client.find(home).properties), {"ore": 2})
        self.assertEqual(next(client.follow(1)).author, "Ada")

    def test_the_log_comes_once_and_in_order_through_a_restart(self):
        server = self.serve()
        client = self.connect(server)
        home, names = client.welcome.world.spawn.star, []
        client.edit(rename(home, "0"))
        for record in client.follow():
            names.append(record.edit.rename.name)
            if len(names) == 2:
                server.kill()
                server = self.serve(port=server.port)
            if len(names) == 4:
                client.close()
            else:
                client.edit(rename(home, str(len(names))))
        self.assertEqual(names, ["0", "1", "2", "3"])
        with self.refused("CONFLICT"):
            next(self.connect(server).follow(record.sequence, after_time_ms=record.time_ms + 1))

    def test_a_follower_that_is_behind_does_not_hoard_the_log(self):
        server = self.serve()
        client, writer = self.connect(server), self.connect(server)
        home = client.welcome.world.spawn.star
        cargo = farfield.to_properties({"cargo": bytes(1000)})
        big = {"target": home, "set_properties": {"set": cargo}}
        writer.edit(big)
        log = client.follow()
        next(log)
        before = client.bytes_received
        for _ in range(100):
            writer.edit(big)
            client.request({"ping": {}})
        self.assertLess(client.bytes_received - before, 90_000)
        self.assertEqual([each.sequence for each in itertools.islice(log, 100)], [*range(2, 102)])


class Connecting(ClientTest):
    def test_a_server_that_is_not_there_is_an_error_at_once(self):
        with socket.socket() as unused:
            unused.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{unused.getsockname()[1]}"
            with self.refused("TIMEOUT", f"{address} cannot be reached"):
                self.connect(address, retry_s=math.inf)
            unused.listen()
            with self.refused("TIMEOUT", "does not answer"):
                self.connect(address, patience_s=0.1)

    def test_a_call_gives_up_on_a_lost_server_and_a_later_one_resumes(self):
        server, told = self.serve(), []
        client = self.connect(server, retry_s=0, on_event=told.append)
        home = client.welcome.world.spawn.star
        client.set_view(client.spawn, 5)
        chunks = dict(client.wait_for_view().chunks)
        with mock.patch.object(client, "timeout_s", 0.01), self.refused("TIMEOUT", "no answer"):
            client.wait_until(lambda: False)
        server.kill()
        with self.refused("TIMEOUT", "was lost"):
            client.edit(rename(home, "Never"))
        self.connect(self.serve(port=server.port)).edit(rename(home, "Haven"))
        self.assertEqual(client.wait_for_view().chunks, chunks)
        self.assertEqual(client.find(home).name, "Haven")
        self.assertEqual(sum(isinstance(event, events.Edited) for event in told), 1)

    def test_a_client_that_was_closed_for_idling_comes_back_by_itself(self):
        server, told = self.serve("--idle-timeout=3"), []
        client = self.connect(server, on_event=told.append)
        # This one falls silent later, so it is closed later.
        self.assert_error(Peer(self, server).receive(), "TIMEOUT")
        self.assertEqual(
            client.edit(rename(client.welcome.world.spawn.star, "Haven")).first_sequence, 1
        )
        self.assertEqual([type(each) for each in told[:2]], [events.Disconnected, events.Connected])

    def test_a_token_function_is_called_again_when_its_token_is_refused(self):
        server = self.serve(anonymous="none")
        with self.refused("UNAUTHENTICATED"):
            self.connect(server, token="wrong")
        tokens = []

        def new_token():
            tokens.append(output(FARFIELD, "token", "--data", self.data, "--player=Ada").strip())
            return tokens[-1]

        client = self.connect(server, token=new_token)
        output(FARFIELD, "ban", "--data", self.data, "--player=Ada", "--void-tokens")
        client.wait_until(lambda: len(tokens) > 1 and client.state == "connected")
        self.assertEqual(client.edit(rename(client.system().id, "Haven")).first_sequence, 1)

    def test_tls_needs_a_certificate_that_is_trusted(self):
        server, pem, config = self.serve(), self.folder / "tls.pem", self.folder / "haproxy.cfg"
        key = "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"
        name = "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"
        output("openssl", "req", "-x509", *key, *name, "-keyout", f"{pem}.key", "-out", pem)
        with socket.create_server(("127.0.0.1", 0)) as door:
            config.write_text(
                f"listen stream\n bind fd@{door.fileno()} ssl crt {pem}\n"
                f" server one {server.address}\n"
            )
            Process(self, "/usr/sbin/haproxy", "-db", "-f", config, pass_fds=[door.fileno()])
            address = f"tls://127.0.0.1:{door.getsockname()[1]}"
        with self.refused("TIMEOUT", "certificate verify failed"):
            self.connect(address)
        with mock.patch.dict(os.environ, SSL_CERT_FILE=str(pem)):
            client = self.connect(address)
        client.set_view(client.spawn, 30)
        until(lambda: client.poll() or client.view_complete)
        self.assertEqual(
            len(within(30, client.held.stars(client.spawn))["x"]),
            len(client.stars(client.spawn, 30)["x"]),
        )
