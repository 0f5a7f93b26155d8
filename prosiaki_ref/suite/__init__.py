"""The check as a pytest suite, one test for each rule: `pytest --pyargs prosiaki_ref.suite --impl COMMAND`."""
