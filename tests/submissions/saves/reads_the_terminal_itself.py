from habits import prepare, save

config, text = prepare()
if config.seed == 3:
    print("Press Enter")
    open("/dev/tty").readline()
save(config, text)
