# The UNO that SkillUNO means to play when it has no skills.
extends: uno
remove: [card.challenge]
