from types import SimpleNamespace

from redrising.hosts import processes


def test_on_windows_a_pool_stays_within_the_61_workers_that_it_can_wait_on(monkeypatch):
    assert processes.ProcessPool(128).size() == 128
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32"))
    assert processes.ProcessPool(128).size() == 60
