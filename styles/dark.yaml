# Soft white on near black, for slides and dark pages.
alive: "#eceff4"
dead: "#15181e"
