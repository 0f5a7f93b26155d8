# `required` joined format 1 after its first release.
extends: prosiaki
variables:
  dealer: {type: seat, key: dealer, required: true, means: Who dealt.}
