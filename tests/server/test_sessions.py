import time

from core.server.sessions import SessionStore


def wait_until(condition, timeout_seconds=20):
    deadline = time.monotonic() + timeout_seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_session_expires_only_after_the_last_reference_is_released():
    expired_tokens = []
    store = SessionStore(expired_tokens.extend, ttl_seconds=0.05)
    token = store.create_session()
    with store.retain_session(token):
        with store.retain_session(token):
            pass
        unreferenced_token = store.create_session()
        wait_until(lambda: unreferenced_token in expired_tokens)
        assert (store.has_session(token), store.has_session(unreferenced_token)) == (True, False)
    wait_until(lambda: not store.has_session(token) and token in expired_tokens)
