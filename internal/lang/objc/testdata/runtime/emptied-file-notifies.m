#import <Foundation/Foundation.h>

// Emptying a file changes its attributes, whether or not new bytes follow.
int main(void) { @autoreleasepool {
    NSString *path = [NSTemporaryDirectory() stringByAppendingPathComponent:@"watched"];
    NSData *bytes = [@"abc" dataUsingEncoding:NSUTF8StringEncoding];
    [bytes writeToFile:path atomically:NO];
    NSFileHandle *handle = [NSFileHandle fileHandleForReadingAtPath:path];
    dispatch_source_t watch = dispatch_source_create(DISPATCH_SOURCE_TYPE_VNODE, handle.fileDescriptor,
        DISPATCH_VNODE_WRITE | DISPATCH_VNODE_EXTEND | DISPATCH_VNODE_ATTRIB, dispatch_get_main_queue());
    dispatch_source_set_event_handler(watch, ^{ printf("events %#lx\n", dispatch_source_get_data(watch)); });
    dispatch_resume(watch);
    for (NSData *contents in @[[NSData data], bytes]) {
        printf("%lu bytes\n", contents.length);
        [contents writeToFile:path atomically:NO];
        [NSRunLoop.currentRunLoop runUntilDate:[NSDate dateWithTimeIntervalSinceNow:1]];
    }
    dispatch_source_cancel(watch);
} }
